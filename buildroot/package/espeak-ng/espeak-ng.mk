################################################################################
#
# espeak-ng
#
################################################################################

ESPEAK_NG_VERSION = 1.52.0
ESPEAK_NG_SITE = $(call github,espeak-ng,espeak-ng,$(ESPEAK_NG_VERSION))
ESPEAK_NG_LICENSE = GPL-3.0+
ESPEAK_NG_LICENSE_FILES = COPYING
ESPEAK_NG_SUPPORTS_IN_SOURCE_BUILD = NO
ESPEAK_NG_DEPENDENCIES = host-espeak-ng

# Unless it is told where Sonic is, its CMake clones it, used or not.
ESPEAK_NG_CONF_OPTS = \
	-DBUILD_SHARED_LIBS=OFF \
	-DESPEAK_BUILD_MANPAGES=OFF \
	-DSONIC_INC=unused \
	-DSONIC_LIB=unused \
	-DUSE_ASYNC=OFF \
	-DUSE_LIBPCAUDIO=OFF \
	-DUSE_LIBSONIC=OFF \
	-DUSE_MBROLA=OFF \
	-DUSE_SPEECHPLAYER=OFF
HOST_ESPEAK_NG_CONF_OPTS = $(ESPEAK_NG_CONF_OPTS)

# The program compiles its own voices, so they come from the host's build.
ESPEAK_NG_BUILD_OPTS = --target espeak-ng-bin

define ESPEAK_NG_INSTALL_TARGET_CMDS
	$(INSTALL) -D -m 0755 -t $(TARGET_DIR)/usr/bin $(ESPEAK_NG_BUILDDIR)/src/espeak-ng
	mkdir -p $(TARGET_DIR)/usr/share
	cp -r $(HOST_DIR)/share/espeak-ng-data $(TARGET_DIR)/usr/share
endef

$(eval $(cmake-package))
$(eval $(host-cmake-package))
