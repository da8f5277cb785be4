"""Generated tasks for discovering learning algorithms, and scoring attempts at them."""
