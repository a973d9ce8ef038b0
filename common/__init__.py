"""What every app may use. It knows no cards or players."""
