"""Take the A Chord: jazz trick-taking, with key changes and improvisations."""
