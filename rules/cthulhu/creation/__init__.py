"""Making a character: step by step, in one click, or from a paper sheet."""
