package fakemodel

// ForgetRequests drops those so far, which a long test has no room for.
func (s *Server) ForgetRequests() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.requests = nil
}
