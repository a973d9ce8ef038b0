"""Measures the service on PostgreSQL and Redis. docs/performance.md gives the method."""
