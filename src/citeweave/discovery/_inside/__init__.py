"""What runs in the sandbox beside a task's code. It is sent there as source."""
