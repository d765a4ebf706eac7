"""The jobs that users ask for, from their files to the result."""
