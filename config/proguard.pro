# ProGuard only sorts each class's constant pool, so that the driver's jar compresses better.
# It does that at the end of its renaming step, which therefore runs and is told to keep everything.
-keep class ** { *; }
-keepattributes *
-dontshrink
-dontoptimize
-dontpreverify
-forceprocessing

# With nothing to rename, it needs no library's classes.
-dontwarn
-dontnote
