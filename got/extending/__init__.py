"""What others add to the engine: tasks, their optional protocols, proposers and inspectors."""
