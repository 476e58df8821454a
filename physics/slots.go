package physics

// slots is a table whose entries are named by handles: the slot in the low half
// and a generation in the high half. Entries are immutable, so a snapshot shares
// them. The slot that an addition gets depends on the table's contents alone.
type slots[T any] struct {
	entries   []slot[T]
	firstFree int // no slot below it is free
	// generation only ever rises, even across a restore, so that a stale handle
	// stays stale.
	generation uint32
}

type slot[T any] struct {
	handle uint64 // 0 when free
	value  *T
}

func slotOf(handle uint64) int32 { return int32(handle & (1<<31 - 1)) }

// next is the slot that put will fill.
func (s *slots[T]) next() int32 {
	for s.firstFree < len(s.entries) && s.entries[s.firstFree].value != nil {
		s.firstFree++
	}
	return int32(s.firstFree)
}

func (s *slots[T]) put(value *T) (handle uint64) {
	index := s.next()
	if int(index) == len(s.entries) {
		s.entries = append(s.entries, slot[T]{})
	}
	s.generation = max(s.generation+1, 1)
	s.entries[index] = slot[T]{uint64(s.generation)<<32 | uint64(index), value}
	return s.entries[index].handle
}

// get is nil for a stale handle.
func (s *slots[T]) get(handle uint64) *T {
	if index := int(slotOf(handle)); index < len(s.entries) && s.entries[index].handle == handle {
		return s.entries[index].value
	}
	return nil
}

// at is nil for a free slot, or one past the end.
func (s *slots[T]) at(index int) *T {
	if index < len(s.entries) {
		return s.entries[index].value
	}
	return nil
}

func (s *slots[T]) free(index int32) {
	s.entries[index] = slot[T]{}
	s.firstFree = min(s.firstFree, int(index))
}

func (s *slots[T]) copyFrom(other *slots[T]) {
	clear(s.entries[min(len(other.entries), len(s.entries)):])
	s.entries = append(s.entries[:0], other.entries...)
	s.firstFree = other.firstFree
	s.generation = max(s.generation, other.generation)
}

// handles visits the filled slots in order. The visitor may add and remove.
func handles[ID ~uint64, T any](s *slots[T], yield func(ID) bool) {
	for i := 0; i < len(s.entries); i++ {
		if handle := s.entries[i].handle; handle != 0 && !yield(ID(handle)) {
			return
		}
	}
}
