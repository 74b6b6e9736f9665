// From Node's system errors to errno values, which Emscripten's libc numbers as WASI does.

const NAMES = `SUCCESS 2BIG ACCES ADDRINUSE ADDRNOTAVAIL AFNOSUPPORT AGAIN ALREADY BADF BADMSG BUSY
  CANCELED CHILD CONNABORTED CONNREFUSED CONNRESET DEADLK DESTADDRREQ DOM DQUOT EXIST FAULT FBIG
  HOSTUNREACH IDRM ILSEQ INPROGRESS INTR INVAL IO ISCONN ISDIR LOOP MFILE MLINK MSGSIZE MULTIHOP
  NAMETOOLONG NETDOWN NETRESET NETUNREACH NFILE NOBUFS NODEV NOENT NOEXEC NOLCK NOLINK NOMEM NOMSG
  NOPROTOOPT NOSPC NOSYS NOTCONN NOTDIR NOTEMPTY NOTRECOVERABLE NOTSOCK NOTSUP NOTTY NXIO OVERFLOW
  OWNERDEAD PERM PIPE PROTO PROTONOSUPPORT PROTOTYPE RANGE ROFS SPIPE SRCH STALE TIMEDOUT TXTBSY
  XDEV`
  .split(/\s+/)
  .map((name) => `E${name}`);

export const codeOf = (error: unknown) => (error as NodeJS.ErrnoException).code;

/** What `call` gives, or 0 if it gives nothing, or the negative errno value of its failure. */
export function attempt(call: () => unknown): number {
  try {
    return Number(call() ?? 0);
  } catch (error) {
    const code = codeOf(error);
    if (!code) throw error;
    return -NAMES.indexOf(NAMES.includes(code) ? code : "EIO");
  }
}
