// Where a plain sheet leaves its script for those that borrow it. A page may hold several EDITIONs of the package.
const loan = (window[Symbol.for(`hazwidgets.${EDITION}`)] ??= {});
loan.promise ??= new Promise((resolve) => (loan.resolve = resolve));
