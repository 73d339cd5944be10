PHP_ARG_ENABLE([consumer], [whether to enable the consumer], [AS_HELP_STRING([--enable-consumer], [Enable it])], [yes])
PHP_NEW_EXTENSION([consumer], [consumer.c], [$ext_shared])
