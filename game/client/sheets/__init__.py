"""What opens over a scene and takes all input until it closes: menus, cards and the wish composer."""
