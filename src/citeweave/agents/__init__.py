"""The roles: those that read and plan a question, and those that write about its papers."""
