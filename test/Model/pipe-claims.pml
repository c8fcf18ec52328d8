/* One end of one pipe during one kernel, as lib/Lowering/Pipes/PipeClaim.cpp claims its slots.
 *
 * Each process is a wave. Its lanes act together, so what a wave computes between two memory
 * operations is one step. The other end's index is constant, and so is LIMIT: the read index
 * plus the capacity for writers, the write index for readers.
 *
 * It checks that no slot is granted twice or past the limit, that a claim is refused only if it
 * does not fit, that the final index is exact, and that every wave finishes.
 *
 * WAITING_WAVES of the WAVES use the form for reservations, and the rest the form for single
 * packets. The other macros, tested with #ifdef, each break one rule.
 */
#ifndef WAVES
#define WAVES 3
#endif
#ifndef LANES
#define LANES 2
#endif
#ifndef WAITING_WAVES
#define WAITING_WAVES WAVES
#endif
#ifndef CAPACITY
#define CAPACITY 4
#endif
#define LIMIT CAPACITY
#define NONE 255

byte index;
/* What the claims have really taken. Every slot below it is granted exactly once. */
byte granted_end;
/* The smallest claim that was refused. */
byte least_refused = NONE;
byte finished;

/* Only used within one step. */
hidden byte lane, start, total;

inline grant(first, count) {
  assert(first == granted_end && first + count <= LIMIT);
  granted_end = first + count
}

inline refuse(count) {
  least_refused = (count < least_refused -> count : least_refused)
}

inline atomic_umin(bound) {
  index = (bound < index -> bound : index)
}

inline finish() {
  d_step {
    finished++;
    if
    :: finished == WAVES ->
       assert(index == granted_end);
       assert(granted_end + least_refused > LIMIT)
    :: else
    fi
  }
}

/* One fetch-add of the number of active lanes, then a clamp if any of them failed. */
proctype single_packets(byte lanes) {
  bool failed;
  d_step {
    start = index;
    index = index + lanes;
    for (lane : 1 .. lanes) {
      if
      :: start < LIMIT -> grant(start, 1)
      :: else -> refuse(1); failed = true
      fi;
      start++
    }
    lanes = 0
  }
#ifndef NO_CLAMP
  if
  :: failed -> atomic_umin(LIMIT)
  :: else
  fi;
#endif
  finish()
}

/* A lane's count is 0 once it has its answer. A claim of 0 has it from the start. */
proctype reservations() {
  byte count[LANES], room = CAPACITY, repair = NONE, choice, next;
  bool pending;

  atomic {
    for (next : 0 .. LANES - 1) {
      /* The last choice can never fit. */
      select (choice : 0 .. 4);
      count[next] = (choice == 4 -> CAPACITY + 1 : choice)
    }
    choice = 0
  }

  do
  :: d_step {
       total = 0;
       for (lane : 0 .. LANES - 1) {
         if
         :: count[lane] > room -> refuse(count[lane]); count[lane] = 0
         :: else -> total = total + count[lane]
         fi
       }

       /* The fetch-add. Each lane's start is its prefix sum. */
       start = index;
       index = index + total;
       room = 0;
       pending = false;
       for (lane : 0 .. LANES - 1) {
         total = start + count[lane];
         if
         :: count[lane] > 0 && total <= LIMIT ->
            grant(start, count[lane]); count[lane] = 0
         :: count[lane] > 0 && total > LIMIT ->
#ifdef REPAIR_TO_LIMIT
            repair = LIMIT;
#else
            repair = (pending -> repair : start);
#endif
#ifdef NO_RETRY
            refuse(count[lane]); count[lane] = 0
#else
            /* The lane that crossed the limit waits too, and then finds too little room. */
            pending = true
#endif
         :: else
         fi;
         start = total
       }
     }

#ifdef WAIT_BEFORE_REPAIR
     !pending || index <= LIMIT;
#endif
#ifndef NO_REPAIR
     if
     :: repair != NONE -> d_step { atomic_umin(repair); repair = NONE }
     :: else
     fi;
#endif

     if
     :: pending ->
        /* The spin on an atomic load. A wave that never gets past it is an invalid end state. */
        d_step { index <= LIMIT; room = LIMIT - index }
     :: else -> break
     fi
  od;
  finish()
}

init {
  byte wave, lanes;
  atomic {
    /* The pipe may start with any amount of room. */
    select (index : 0 .. LIMIT);
    granted_end = index;
    for (wave : 1 .. WAVES) {
      if
      :: wave <= WAITING_WAVES -> run reservations()
      :: else -> select (lanes : 1 .. LANES); run single_packets(lanes)
      fi
    }
  }
}
