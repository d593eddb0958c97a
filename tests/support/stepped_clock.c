// Preloaded into Redis, this adds the milliseconds in the file $CLOCK_SHIFT_FILE to its wall clock.
#include <fcntl.h>
#include <stdlib.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

int gettimeofday(struct timeval *restrict now, void *restrict zone) {
  char text[32] = "";
  int file = open(getenv("CLOCK_SHIFT_FILE"), O_RDONLY);
  if (read(file, text, sizeof text - 1) < 0) text[0] = 0;
  close(file);
  struct timespec real;
  clock_gettime(CLOCK_REALTIME, &real);
  long long micros = real.tv_sec * 1000000LL + real.tv_nsec / 1000 + atoll(text) * 1000;
  now->tv_sec = micros / 1000000;
  now->tv_usec = micros % 1000000;
  return 0;
}
