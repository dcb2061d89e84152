"""A class as it meets: who is in the room, and what they are doing."""
