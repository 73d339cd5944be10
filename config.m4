PHP_ARG_ENABLE([chime],
  [whether to enable Chime],
  [AS_HELP_STRING([--enable-chime], [Enable Chime: timers and thread storage])],
  [no])

if test "$PHP_CHIME" != "no"; then
  PHP_REQUIRE_CXX()

  chime_flags="-std=c++20 -fvisibility=hidden -fvisibility-inlines-hidden -DZEND_ENABLE_STATIC_TSRMLS_CACHE=1"

  dnl php.h makes the same choice, but the core does not include it, and inline functions must agree.
  if test "$ZEND_DEBUG" != "yes"; then
    chime_flags="$chime_flags -DNDEBUG"
  fi

  AC_LANG_PUSH([C++])
  AX_CHECK_COMPILE_FLAG([-std=c++20], [], [AC_MSG_ERROR([Chime needs a C++20 compiler; name one in CXX])])
  dnl A single STB_GNU_UNIQUE symbol would keep dlclose from unloading the module.
  AX_CHECK_COMPILE_FLAG([-fno-gnu-unique], [chime_flags="$chime_flags -fno-gnu-unique"], [], [-Werror])
  AX_CHECK_COMPILE_FLAG([-fno-plt], [chime_flags="$chime_flags -fno-plt"], [], [-Werror])
  AC_LANG_POP([C++])

  chime_root=PHP_EXT_SRCDIR([chime])
  chime_sources=$(cd "$chime_root" &&
    for chime_file in src/*/*.cpp src/platform/posix/*.cpp src/platform/keys/pthread.cpp ext/*.cpp ext/*/*.cpp; do
      if test -f "$chime_file"; then printf '%s ' "$chime_file"; fi
    done)

  PHP_ADD_LIBRARY([pthread], [1], [CHIME_SHARED_LIBADD])
  PHP_SUBST([CHIME_SHARED_LIBADD])

  dnl PHP's rules put the extension's root on the include path and track header dependencies.
  PHP_NEW_EXTENSION([chime], [$chime_sources], [$ext_shared], [], [$chime_flags], [cxx])
  for chime_file in $chime_sources; do
    chime_folder=$(dirname "$chime_file")
    PHP_ADD_BUILD_DIR([$ext_builddir/$chime_folder])
  done

  PHP_INSTALL_HEADERS([ext/chime], [include/chime.h])
fi
