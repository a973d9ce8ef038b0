"""What a host needs: probes, metrics, the admin, clean-up and backups."""
