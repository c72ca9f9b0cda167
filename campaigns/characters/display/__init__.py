"""What the pages show of characters, moves and questions, for one reader."""
