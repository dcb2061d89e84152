"""Rules, bots and records: pure, seeded and free of I/O."""
