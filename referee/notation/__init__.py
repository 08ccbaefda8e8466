"""Announcements and written logs, read and written."""
