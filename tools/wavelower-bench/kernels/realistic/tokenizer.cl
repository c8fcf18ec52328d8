// Finds the words of a text and sends them down a pipe. Each group reserves
// its packets at once, so that its words stay in order.
//
// bench: global 4096
// bench: local 256
// bench: barriers 3
// bench: buffer u8 4000 fill=84..122
// bench: value u32 4000
// bench: pipe u32,u32,u32 2500 laps=5
// bench: buffer u32 1

typedef struct { uint start, length, hash; } Word;

static bool is_letter(uchar c) { return (uchar)((c | 0x20) - 'a') < 26; }

kernel void tokenizer(global const uchar *text, uint size, write_only pipe Word words,
                      global uint *dropped) {
  uint i = get_global_id(0);
  uint starts_word = i < size && is_letter(text[i]) && (i == 0 || !is_letter(text[i - 1]));
  Word word = {i, 0, 0};
  if (starts_word)
    for (; i + word.length < size && is_letter(text[i + word.length]); word.length++)
      word.hash = word.hash * 31 + (text[i + word.length] | 0x20);

  uint rank = work_group_scan_exclusive_add(starts_word);
  uint total = work_group_reduce_add(starts_word);
  reserve_id_t slots = work_group_reserve_write_pipe(words, total);
  if (is_valid_reserve_id(slots)) {
    if (starts_word)
      write_pipe(words, slots, rank, &word);
    work_group_commit_write_pipe(words, slots);
  } else if (get_local_id(0) == 0) {
    atomic_add(dropped, total);
  }
}
