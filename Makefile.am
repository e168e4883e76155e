ACLOCAL_AMFLAGS = -I build-aux/m4

include $(srcdir)/sources.am

AM_CPPFLAGS = -I$(srcdir)/src -I$(srcdir)/src/include -D_XOPEN_SOURCE=700 \
	-DQC_VERSION='"$(PACKAGE_VERSION)"'
# The error bounds in doubles assume that each operation rounds on its own.
AM_CFLAGS = -std=c11 -ffp-contract=off -fvisibility=hidden -pthread $(QUIET_CFLAGS)

# The command and the tests link this statically, so they are real executables that see its insides.
noinst_LTLIBRARIES = libcore.la
nodist_libcore_la_SOURCES = shipped.c
libcore_la_LIBADD = $(QUADCERT_LIBS)

lib_LTLIBRARIES = libquadcert.la
libquadcert_la_SOURCES =
libquadcert_la_LIBADD = libcore.la
libquadcert_la_LDFLAGS = -version-info 0:0:0

bin_PROGRAMS = quadcert quadcert-certcheck
quadcert_LDADD = libcore.la

# The checker has none of the library's code, and none of its headers on its path.
quadcert_certcheck_CPPFLAGS = -D_XOPEN_SOURCE=700 -DQC_VERSION='"$(PACKAGE_VERSION)"'
quadcert_certcheck_CFLAGS = -std=c11
quadcert_certcheck_LDADD = $(CHECKER_LIBS)

pkgconfigdir = $(libdir)/pkgconfig
pkgconfig_DATA = quadcert.pc

# proofs/ and data/ are compiled in, so that the command needs no path at run time.
shipped.c: $(shipped) tools/embed Makefile
	$(AM_V_GEN)(cd $(srcdir) && $(SHELL) tools/embed $(shipped)) >$@.part && mv $@.part $@

if HAVE_CHECK
check_PROGRAMS = run-tests
run_tests_SOURCES = $(test_sources) tests/suites.def
run_tests_CPPFLAGS = $(AM_CPPFLAGS) -I$(srcdir)/tests $(CHECK_CFLAGS)
run_tests_LDADD = libcore.la $(CHECK_LIBS)
check-local: $(check_PROGRAMS)
	@QUADCERT_BUILD="$$(pwd)" QUADCERT_SOURCE="$$(cd $(srcdir) && pwd)" $(SHELL) $(srcdir)/tools/run-cases
else
check-local:
	@echo "The tests need the Check library; install it and configure again." >&2; exit 1
endif

EXTRA_PROGRAMS = run-bench
run_bench_SOURCES = $(bench_sources)
run_bench_LDADD = libcore.la

# BENCH=WORD runs the benchmarks with that word in their name.
.PHONY: bench
bench: run-bench$(EXEEXT)
	./run-bench $(BENCH)

EXTRA_DIST = $(shipped) LICENSE CHANGELOG.md data/tables docs examples tools tests/certcheck/format-1 \
	tests/claim/format-1.claims
CLEANFILES = shipped.c run-bench$(EXEEXT)

clean-local:
	rm -rf test-logs
