"""`faceup serve` and `faceup manage`: the process that the site runs in."""
