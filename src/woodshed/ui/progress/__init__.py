"""The screens that look back: progress, profiles, class lists and reports."""
