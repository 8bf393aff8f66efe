THREAD_TARGETS += run-codec_threads_test
