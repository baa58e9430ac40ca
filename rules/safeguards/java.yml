# What an analysis often calls missing in plain words, such as "there is no transaction", and the names by which code
# shows that it has one. Each is a regular expression for one token. The words of each language are in `grounds/`.
transaction: "^Transactional$|^[tT]ransaction(?:Template|Manager)$"
lock: "^(?:synchronized|volatile|Version|lock|tryLock|compareAndSet)$|Lock(?:Mode\\w*)?$|^(?:Concurrent|Atomic|CopyOnWrite)[A-Z]|^synchronized[A-Z]"
retry: "[rR]etr(?:y|ies)|RETR(?:Y|IES)"
timeout: "[tT]ime[oO]ut|TIMEOUT"
cache: "^Cach(?:eable|eEvict|ePut|ing)$"
validation: "^(?:Valid|Validated|Not(?:Null|Blank|Empty)|Positive\\w*|(?:Decimal)?(?:Min|Max)|Size|Email|validate\\w*)$"
authorization: "^(?:(?:Pre|Post)Authorize|Secured|RolesAllowed|RequiresPermissions|has(?:Any)?(?:Role|Authority|Permission))$"
async: "^(?:Async|runAsync|supplyAsync)$"
nullCheck: "^(?:requireNonNull\\w*|ofNullable|isNull|nonNull|null)$"
