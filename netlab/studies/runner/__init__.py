"""Where a study's jobs run, and how it resumes."""
