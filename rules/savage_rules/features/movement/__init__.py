"""Walking, posture and running, and what they cost in Pace."""
