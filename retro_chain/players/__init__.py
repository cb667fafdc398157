"""The computer's levels, and players that users write. Start with levels.py."""
