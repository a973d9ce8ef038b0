"""What every HTTP request passes through on its way to a view."""
