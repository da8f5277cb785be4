"""Tools that make, score and work on tasks for discovering algorithms."""
