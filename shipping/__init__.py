"""What build.spec puts into the executable. None of it is part of the installed game."""
