"""Records a script in the child process, by rewriting it to call our hooks as it runs."""
