"""Lets `python -m woodshed` stand for the command."""

from woodshed.cli.main import main

raise SystemExit(main())
