# Annotations that describe code to a reader, the compiler or a linter, or that only spell out what could be typed.
# Outside shown code, adding or removing one keeps behaviour, unless the text names it.
- Override SuppressWarnings SafeVarargs FunctionalInterface Serial Deprecated Generated SuppressFBWarnings
- Nullable NullMarked NullUnmarked CheckForNull Contract CheckReturnValue CanIgnoreReturnValue
- Beta Experimental Incubating Internal API ApiStatus Unstable Since VisibleForTesting
- Immutable ThreadSafe NotThreadSafe GuardedBy
- Slf4j Log4j2 CommonsLog ToString RequiredArgsConstructor
