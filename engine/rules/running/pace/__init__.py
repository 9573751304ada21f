"""Keeping a campaign moving: reminders, deadlines, standing orders and absences."""
