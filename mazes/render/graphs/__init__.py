"""Drawing a graph: where its vertices go, and its picture in characters or in lines."""
