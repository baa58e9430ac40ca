# Types that a Java reader knows from the JDK or from the common frameworks. If a repository declares
# one of these names too, the name alone does not say which is meant, and stays unresolved.
- >-
  Object String Integer Long Double Float Boolean Byte Short Character Number Void Math Class Enum Record
  Module Package Process Runtime System Thread ThreadLocal Runnable Callable Throwable Exception Error
  RuntimeException StringBuilder Iterable Iterator Comparable Comparator Collection Collections Arrays
  Objects List ArrayList LinkedList Set HashSet Map HashMap ConcurrentHashMap Queue Deque Stack Optional
  Stream Collectors Function Consumer Supplier Predicate Future CompletableFuture Executor Executors
  ExecutorService Lock Semaphore Timer Random UUID Pattern Matcher Date Instant Duration Clock File Files
  Path Paths Reader Writer InputStream OutputStream ByteBuffer Socket URL URI HttpClient HttpRequest
  HttpResponse Connection Statement Logger Method Field Type Proxy Properties Override Deprecated
  TimeoutException IllegalArgumentException IllegalStateException Serializable AutoCloseable
- >-
  Test Before After Assert Mock Inject Nullable NonNull NotNull Valid Entity Table Column Id
  Transactional Service Component Controller Repository Configuration Bean Value Primary
  Async Builder Data Getter Setter Page Pageable Cache Advice
