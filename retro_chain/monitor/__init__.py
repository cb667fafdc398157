"""The picture as a 4:3 monitor shows it, and the lettering that goes over it."""
