# Every recipe appends to a file under log/, whose name shows what was worked out.
NAME = early
LATE = $(NAME)
NOW := $(NAME)
NAME = late# a comment
MODE ?= debug
LIST = a.c \
       b.c
LIST += c.h
override FIXED = fixed
export SHARED = shared
HERE := $(notdir $(patsubst %/,%,$(dir $(abspath $(lastword $(MAKEFILE_LIST))))))
-include missing.mk
include extra.mk

ifeq ($(MODE),debug)
  KIND = slow
else ifneq "$(MODE)" "fast"
  KIND = other
else
  KIND = fast
endif

define two
@echo >> log/$(1)-first
@echo >> log/$(1)-second
endef

define generated
$(1): ; @echo >> log/generated-$$@
endef
$(foreach name,x y,$(eval $(call generated,$(name))))

.PHONY: all first second
all: first second | third
	@echo >> log/all-$<-$(LATE)-$(NOW)-${KIND}-$(FIXED)-$(UNSET)-$(EXTRA)
ifdef VERBOSE
	@echo >> log/verbose
endif

first: LOCAL = local
first: third
	-@echo >> log/$@-$$SHARED-$(HERE) \
	  && echo >> log/continued

	# a comment for the shell
	+@$(call two,$@)
second third:
	@echo >> log/$@-$(LOCAL)
lists:
	@$(foreach f,$(filter %.o,$(LIST:.c=.o)),echo >> log/$(f);)
	@echo >> log/$(if $(wildcard *.mk),$(basename $(wildcard ex*.mk)),none)-$(subst a,b,$(firstword $(LIST)))
	@cd log
	@echo >> log/own-shell
run-%:
	@echo >> log/stem-$*
twice::
	@echo >> log/twice-1
twice::
	@echo >> log/twice-2
extra.mk:
	@echo >> log/up-to-date
sub:
	@$(MAKE) all
