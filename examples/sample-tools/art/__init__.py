"""The sample game's pictures. Each module's `pictures()` yields what it draws."""
