# Both programs are built from the checkout that holds this tree. Its version names their build
# folders, so that a new commit is never left out of an image.
BAYAN_CHECKOUT = $(abspath $(BR2_EXTERNAL_BAYAN_PATH)/..)
BAYAN_CHECKOUT_VERSION := $(shell git -C $(BAYAN_CHECKOUT) describe --tags --always --dirty 2>/dev/null || echo unversioned)
BAYAN_CHECKOUT_EXCLUSIONS = --exclude=/bin --exclude=/build --exclude=/lib --exclude=/models/vision/networks
BAYAN_CHECKOUT_LDFLAGS = -X bayan/cmd/internal/cli.version=$(BAYAN_CHECKOUT_VERSION)
export BAYAN_CHECKOUT_VERSION

# Buildroot vendors Go modules only for the sources that it downloads. go.sum pins them.
define BAYAN_CHECKOUT_VENDOR
	cd $(@D) && $(HOST_GO_COMMON_ENV) GOPROXY='$(or $(GOPROXY),direct)' $(GO_BIN) mod vendor -modcacherw
endef

include $(sort $(wildcard $(BR2_EXTERNAL_BAYAN_PATH)/package/*/*.mk))

ifeq ($(BR2_aarch64),y)
# Buildroot turns NEON off on 64-bit ARM, where every processor has it.
OPENCV4_CONF_OPTS += -DENABLE_NEON=ON
endif

# Refuse now, and not when the image is put together hours later.
ifeq ($(BR2_BAYAN_APPLIANCE)$(BR_BUILDING),yy)
ifeq ($(shell grep -ls 'BEGIN CERTIFICATE' '$(filter /%,$(BAYAN_KEYRING))'),)
$(error Set BAYAN_KEYRING to the absolute path of the certificate that signs your updates. \
	`buildroot/bundle.sh key KEYS` makes one, as KEYS/keyring.pem)
endif
ifneq ($(shell grep -l 'PRIVATE KEY' '$(BAYAN_KEYRING)'),)
$(error $(BAYAN_KEYRING) holds a private key, which must not go into an image)
endif
endif
