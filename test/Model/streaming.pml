/* Both ends of a streaming pipe, as lib/Lowering/Pipes/StreamEnd.cpp claims and commits slots.
 *
 * Each process is the lane that acts for a wave, and each atomic operation is one step. Memory is
 * sequentially consistent: the simulator checks the fences. Positions do not wrap here.
 *
 * WRITERS and READERS each retry until they have moved QUOTA packets, asking for up to MOST at a
 * time. With ALL_OR_NOTHING they reserve, and MOST must divide QUOTA.
 * With KEEPER, the last writer never commits.
 *
 * It checks that no slot is read before it is committed or written while it is being read, that
 * each packet is read once, that all finish, and that the header is then exact and idle. The other
 * macros, tested with #ifdef, each break one rule.
 */
#ifndef WRITERS
#define WRITERS 2
#endif
#ifndef READERS
#define READERS 1
#endif
#ifndef CAPACITY
#define CAPACITY 2
#endif
#ifndef MOST
#define MOST 1
#endif
#ifndef QUOTA
#define QUOTA 1
#endif
#ifndef WINDOW
#define WINDOW 1
#endif
/* Where other code has left both indices. */
#ifndef START
#define START 0
#endif
#ifdef ALL_OR_NOTHING
#define LEAST MOST
#else
#define LEAST 1
#endif
#define TOTAL (WRITERS * QUOTA)
#define READ 0
#define WRITE 1
#define COMPLETE 64
#define MIN(a, b) ((a) < (b) -> (a) : (b))
#define MAX(a, b) ((a) > (b) -> (a) : (b))
#define CLAMP(a) MAX(MIN(a, WINDOW), 0)
#define ROOM(demand, offset) MAX(limit - demand - offset, 0)

typedef Tally { byte boundary; byte count; bool waits }
typedef End {
  byte index = START;
  byte demand; short offset;
  byte tag; byte bits;
  byte position; bit parity;
  Tally tally[2]
}
End ends[2];
#define E ends[end]

mtype = { free, writing, filled, reading };
mtype slots[CAPACITY] = free;
/* How many slots each end has claimed, and which of the writers' are committed. */
byte claimed[2];
byte committed;
byte finished;

hidden byte each, first_bit, last_bit, merged;

inline change(first, count, before, after) {
  for (each : first .. first + count - 1) {
    assert(slots[each % CAPACITY] == before);
    slots[each % CAPACITY] = after
  }
}

inline look() {
  limit = ends[1 - end].index + (end == WRITE -> CAPACITY : 0);
  /* The loads of one look are in no order. */
  if
  :: index = E.index; d_step { demand = E.demand; offset = E.offset }; tag = E.tag
  :: tag = E.tag; d_step { demand = E.demand; offset = E.offset }; index = E.index
  fi;
#ifndef NO_REALIGN
  if
  :: demand <= tag && demand + offset != index ->
     index = E.index;
     d_step {
       if
       :: demand == tag && E.demand == demand && E.offset == offset -> E.offset = index - demand
       :: else
       fi
     };
     d_step { demand = E.demand; offset = E.offset }
  :: else
  fi;
#endif
  d_step { asked = MIN(MIN(MOST, left), ROOM(demand, offset)); index = 0; tag = 0; demand = 0; offset = 0 }
}

inline take() {
  d_step {
    offset = E.offset;
#ifdef NO_RECHECK
    count = asked;
#else
    count = MIN(asked, ROOM(E.demand, offset));
#endif
#ifdef ALL_OR_NOTHING
    count = (count < asked -> 0 : count);
#endif
    E.demand = E.demand + asked;
    limit = 0
  };
#ifndef NO_GIVE_BACK
  if
  :: count < asked -> E.demand = E.demand - (asked - count)
  :: else
  fi;
#endif
  asked = 0
}

inline publish(to) {
  E.index = MAX(E.index, to + offset)
}

inline count_in_epoch() {
  retired = position;
  d_step {
    closes = E.tally[parity].count == 0 && !E.tally[parity].waits;
#ifdef CLOSE_OUT_OF_TURN
    closes = E.tally[parity].count == 0;
#endif
    E.tally[parity].count = E.tally[parity].count + count;
    boundary = E.tally[parity].boundary;
    complete = E.tally[parity].count >= COMPLETE
  };
  do
  :: if
     :: closes ->
        d_step { E.parity = 1 - E.parity; asked = E.position - boundary };
        d_step {
          boundary = boundary + asked;
          E.tally[parity].boundary = E.tally[parity].boundary + asked;
          E.tally[parity].count = E.tally[parity].count + COMPLETE - asked;
          complete = E.tally[parity].count >= COMPLETE;
#ifdef RETIRE_EARLY
          complete = true;
#endif
          asked = 0
        }
     :: else
     fi;
     if
     :: complete ->
        d_step { publish(boundary); retired = boundary };
        d_step { E.tally[parity].boundary = 0; E.tally[parity].count = 0; E.tally[parity].waits = true };
        d_step {
          parity = 1 - parity;
          E.tally[parity].waits = false;
          E.tally[parity].boundary = boundary;
          closes = E.tally[parity].count != 0;
#ifdef NO_HANDOVER
          closes = false;
#endif
          complete = false
        }
     :: else -> closes = false
     fi;
     if
     :: closes
     :: else -> break
     fi
  od;
  atomic { boundary = 0; parity = 0 }
}

inline mark() {
  d_step {
    count = (retired == position -> position + count : retired);
    position = (retired == position -> position : tag);
    retired = 0
  };
  do
  :: d_step {
       first_bit = CLAMP(position - tag);
       last_bit = CLAMP(count - tag);
       merged = bits | ((1 << last_bit) - (1 << first_bit));
       each = 0;
       do
       :: (merged >> each) & 1 -> each++
       :: else -> break
       od;
#ifdef SKIP_GAPS
       each = MAX(each, count - tag);
#else
       each = (position <= tag -> MAX(each, count - tag) : each);
#endif
       next_tag = tag + each;
       next_bits = merged >> MIN(each, WINDOW)
     };
     if
     :: next_tag == tag && next_bits == bits -> break
     :: else
     fi;
     if
     :: next_tag != tag -> publish(next_tag)
     :: else
     fi;
     d_step {
       complete = E.tag == tag && E.bits == bits;
       if
       :: complete -> E.tag = next_tag; E.bits = next_bits
       :: else -> tag = E.tag; bits = E.bits
       fi
     };
     if
     :: complete -> break
     :: else
     fi
  od;
  atomic {
    complete = false; tag = 0; bits = 0; next_tag = 0; next_bits = 0;
    position = 0; count = 0; offset = 0
  }
}

inline check_header(which) {
  assert(ends[which].index == START + claimed[which]);
  assert(ends[which].demand == claimed[which] && ends[which].tag == claimed[which]);
  assert(ends[which].tally[0].count == 0 && ends[which].tally[1].count == 0)
}

proctype wave(bit end; byte left; bool keeps) {
  byte index, limit, demand, tag, bits, next_tag, next_bits;
  byte asked, count, position, boundary, retired;
  short offset;
  bit parity;
  bool closes, complete;

  do
  :: left == 0 -> break
  :: else ->
     look();
#ifdef ALL_OR_NOTHING
     asked = (asked < MOST -> 0 : asked);
#endif
     if
     :: asked == 0 ->
        /* In place of retries, so that room that never comes is a deadlock. */
        limit = 0;
        ends[1 - end].index + (end == WRITE -> CAPACITY : 0) - E.demand - E.offset >= LEAST
     :: else -> take()
     fi;
     if
     :: count == 0 -> offset = 0
     :: else ->
progress:
        d_step {
          position = E.position; parity = E.parity;
          E.position = E.position + count;
          left = left - count;
          assert(position + offset == START + claimed[end]);
          claimed[end] = claimed[end] + count;
          change(position + offset, count, (end == WRITE -> free : filled), (end == WRITE -> writing : reading))
        };
        if
        :: keeps -> break
        :: else
        fi;
        d_step { tag = E.tag; bits = E.bits };
        d_step {
          change(position + offset, count, (end == WRITE -> writing : reading), (end == WRITE -> filled : free));
          committed = committed | (end == WRITE -> ((1 << count) - 1) << position : 0)
        };
        count_in_epoch();
        mark()
     fi
  od;
  atomic {
    finished++;
    if
    :: finished == WRITERS + READERS ->
#ifdef KEEPER
       /* All slots before the kept one are published, and no others. */
       assert((committed >> ends[WRITE].index) % 2 == 0);
       assert((committed + 1) % (1 << ends[WRITE].index) == 0)
#else
       check_header(READ);
       check_header(WRITE)
#endif
    :: else
    fi
  }
}

init {
  byte number;
  atomic {
    ends[READ].tally[1].waits = true;
    ends[WRITE].tally[1].waits = true;
    for (number : 1 .. WRITERS) {
#ifdef KEEPER
      run wave(WRITE, QUOTA, number == WRITERS)
#else
      run wave(WRITE, QUOTA, false)
#endif
    }
#if READERS
    for (number : 1 .. READERS) {
      run wave(READ, TOTAL / READERS, false)
    }
#endif
  }
}
