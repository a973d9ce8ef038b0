"""What the sheet at the end of a game says. `pages.views.endings` puts it together."""
