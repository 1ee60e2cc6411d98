__attribute__((objc_root_class))
@interface Counter
@property(atomic) int value;
- (void)each:(void (^)(int))visit;
@end

@implementation Counter
- (void)each:(void (^)(int))visit {
  @try {
    visit(self.value);
  } @finally {
    [self each:^(int n) { self.value = n; }];
  }
}
@end
