// Sends the squares of the multiples of three.
kernel void produce(write_only pipe int squares) {
  int i = get_global_id(0);
  int square = i * i;
  if (i % 3 == 0)
    write_pipe(squares, &square);
}

// Each work-item takes a packet, or 0 once the pipe is empty.
kernel void consume(read_only pipe int squares, global int *packets,
                    global atomic_int *total) {
  int square = 0;
  read_pipe(squares, &square);
  packets[get_global_id(0)] = square;

  int sum = work_group_reduce_add(square);
  if (get_local_id(0) == 0)
    atomic_fetch_add_explicit(total, sum, memory_order_relaxed);
}
