/** A request that carries this can be repeated after a lost answer, and takes effect once. */
export function newAttempt() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}
