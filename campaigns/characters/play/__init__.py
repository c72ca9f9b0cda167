"""Between the database and the rules: building a scene, running a move, keeping the result."""
