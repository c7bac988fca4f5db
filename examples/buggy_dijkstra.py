"""Dijkstra's algorithm with a common mistake. `mazes check` finds it."""

import heapq

ROADS = {
    "Harbour": {"Chapel": 2, "Mill": 3},
    "Chapel": {"Harbour": 2, "Mill": 4, "Farm": 9},
    "Mill": {"Harbour": 3, "Chapel": 4, "Quarry": 5},
    "Quarry": {"Mill": 5, "Farm": 6},
    "Farm": {"Chapel": 9, "Quarry": 6},
}


def dijkstra(roads, start):
    km = {start: 0}
    heap = [(0, start)]
    while heap:
        so_far, town = heapq.heappop(heap)
        for near, length in roads[town].items():
            if near not in km:
                km[near] = so_far + length
                heapq.heappush(heap, (km[near], near))
    return km


print(dijkstra(ROADS, "Harbour"))
