# Run by tools/fuzz from the root of the checkout, with OUT, CPPFLAGS and LDFLAGS set.
CLANG ?= clang
FUZZ_CFLAGS ?= -O0 -gline-tables-only
sanitize = -fsanitize=address,undefined -fno-sanitize-recover=all
compile = $(CLANG) -std=c11 -ffp-contract=off -Isrc -Isrc/include -D_XOPEN_SOURCE=700 \
	-DQC_VERSION='"fuzz"' $(CPPFLAGS) $(FUZZ_CFLAGS) $(sanitize) -fsanitize=fuzzer-no-link
link = $(CLANG) $(sanitize) -fsanitize=fuzzer $(LDFLAGS)

objects = $(patsubst %.c,$(OUT)/%.o,$(1))
library := $(filter-out src/cli/% src/certcheck/%,$(shell find src -name '*.c'))
checker := $(filter-out %/run.c,$(wildcard src/certcheck/*.c))
shipped := $(wildcard data/cubature/*.txt proofs/*.txt)

.SECONDARY:

$(OUT)/%.o: %.c
	@mkdir -p $(@D)
	$(compile) -MMD -MP -c $< -o $@

$(OUT)/shipped.o: $(shipped)
	tools/embed $^ | $(compile) -x c -c - -o $@

$(OUT)/library.a: $(call objects,$(library)) $(OUT)/shipped.o
	$(RM) $@ && $(AR) qcs $@ $^

$(OUT)/src/read/file.o: CPPFLAGS += -Dfopen=fuzz_open
$(OUT)/src/certcheck/%.o: CPPFLAGS += -Dfopen=fuzz_open -Dmain=certcheck_main \
	-Dyajl_alloc=fuzz_new_parser -include fuzz/checker_state.h

$(OUT)/bin/certificates: $(call objects,fuzz/certificates.c fuzz/input.c $(checker))
	@mkdir -p $(@D)
	$(link) $^ -lyajl -lgmp -o $@

$(OUT)/bin/%: $(OUT)/fuzz/%.o $(OUT)/fuzz/input.o $(OUT)/library.a
	@mkdir -p $(@D)
	$(link) $^ -llapacke -lflint -lmpfr -lgmp -lyajl -lm -o $@

-include $(shell find $(OUT) -name '*.d')
