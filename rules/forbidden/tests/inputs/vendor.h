extern "C" void *malloc(__SIZE_TYPE__);

template <typename T> void grow() { malloc(sizeof(T)); }
template <typename T> void push() { grow<T>(); }
