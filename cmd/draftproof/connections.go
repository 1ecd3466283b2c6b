package main

import (
	"container/list"
	"net"
	"net/http"
	"sync"
)

// maxConnections bounds the memory of requests that never finish.
const maxConnections = 2000

// limitConnections is an [http.Server.ConnState] that makes room for a new connection by closing the one
// that has been in its state the longest. Making the new one wait would let slow senders keep GitHub out.
func limitConnections(most int) func(net.Conn, http.ConnState) {
	var mu sync.Mutex
	stalestFirst, places := list.New(), map[net.Conn]*list.Element{}
	return func(conn net.Conn, state http.ConnState) {
		mu.Lock()
		defer mu.Unlock()
		switch place := places[conn]; {
		case state == http.StateNew:
			places[conn] = stalestFirst.PushBack(conn)
		case place == nil:
		case state == http.StateClosed, state == http.StateHijacked:
			stalestFirst.Remove(place)
			delete(places, conn)
		default:
			stalestFirst.MoveToBack(place)
		}
		if len(places) > most {
			stalest := stalestFirst.Remove(stalestFirst.Front()).(net.Conn)
			delete(places, stalest)
			_ = stalest.Close() // its own goroutine sees what became of it
		}
	}
}
