"""The log: recording actions, drawing them as cards and taking them back."""
