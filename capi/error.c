//go:build cgo

// Each thread's last error. It is under a key and not in thread-local storage, of which a
// library with a Go runtime may have very little if it is to be opened with dlopen.
#include <pthread.h>
#include <stdlib.h>

#include "hoverkit.h"

static pthread_once_t once = PTHREAD_ONCE_INIT;
static pthread_key_t key;
static bool has_key;

static void make_key(void) { has_key = pthread_key_create(&key, free) == 0; }

static char* last_message(void) {
  pthread_once(&once, make_key);
  return has_key ? pthread_getspecific(key) : NULL;
}

void hk_keep_error(char* message) {
  char* last = last_message();
  free(has_key && pthread_setspecific(key, message) == 0 ? last : message);
}

const char* hoverkit_last_error(void) {
  const char* message = last_message();
  return message != NULL ? message : "";
}
