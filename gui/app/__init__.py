"""Start-up, the window and its menus. Nothing else knows the window."""
